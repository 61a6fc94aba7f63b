# %% [markdown]
# # 21. How well can we predict a penguin's mass without weighing it?
#
# This lesson takes one question from a file to an answer, with the library alone. The file has
# measurements of 344 penguins from Antarctica. [data/README.md](../data/README.md) says who
# measured them.

# %%
import math
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from examples.common import DATA, show
from examples.drawing import dots, picture
from tinyreg.io import plot_fit, plot_residuals, read_csv

# %% [markdown]
# ## Read the file
#
# Real files have gaps. Here 11 penguins have no recorded sex, and 2 of those have no measurements
# either. We drop those rows, and our report must say so. It could mislead us if, for example, only
# the lightest penguins had gaps. Always read the notes, which say what `read_csv` assumed.

# %%
columns = ["species", "sex", "flipper_length_mm", "body_mass_g"]
penguins = read_csv(DATA / "penguins.csv", columns=columns, drop_missing=True)
print(penguins, *penguins.notes, sep="\n")

# %% [markdown]
# ## Set some rows aside
#
# Before we look any further, we set aside a random quarter of the rows, as the **test set**. They
# must have no part in any choice that we make. The other rows are the **training set**.

# %%
train, test, _, test_mass = tinyreg.train_test_split(penguins, penguins["body_mass_g"], seed=0)
print(f"{len(train['sex'])} rows to train on, and {len(test['sex'])} set aside")

# %% [markdown]
# ## Look
#
# Mass rises with the length of the flipper, nearly in a straight line. Gentoo penguins are the
# largest. In the second picture, males are mostly heavier than females with flippers of the same
# length.


# %%
def coloured_by(category: str) -> str:
    marks = {}
    for level in sorted(set(train[category])):
        group = train.where(value == level for value in train[category])
        marks[level] = dots(group["flipper_length_mm"], group["body_mass_g"])
    return picture(f"The training set, by {category}", "flipper in mm", "mass in g", marks)


show(coloured_by("species"), "species.svg")
show(coloured_by("sex"), "sex.svg")

# %% [markdown]
# ## Compare models
#
# A category becomes dummy columns (lesson 10), so `species + sex` says that a male is heavier by
# the same amount in every species. The **interaction** `species*sex` adds the products of their
# dummies, so that this amount can differ from species to species. In the last formula, each of the
# six groups also has a slope of its own.
#
# We cross-validate each formula on the training set (lesson 14). The root of the mean squared error
# is a typical error, in grams. The first formula always guesses the mean, so it shows how well we
# do with no measurement at all.

# %%
formulas = [
    "body_mass_g ~ 1",
    "body_mass_g ~ flipper_length_mm",
    "body_mass_g ~ flipper_length_mm + species",
    "body_mass_g ~ flipper_length_mm + species + sex",
    "body_mass_g ~ flipper_length_mm + species*sex",
    "body_mass_g ~ flipper_length_mm*species*sex",
]
errors = [math.sqrt(tinyreg.cross_validate(formula, train, folds=10)) for formula in formulas]
for formula, error in zip(formulas, errors):
    print(f"{error:6.1f} g  {formula}")

# %% [markdown]
# ## Choose one, and check it
#
# The last formula has the least error, 297.6 g. But the one before it has 300.3 g, with 7
# coefficients in place of 12. So small a difference can be luck, and a simpler model is easier to
# explain. We choose the simplest formula whose error is within 2 per cent of the least.
#
# Its residuals show no curve, and have a similar spread for light and for heavy penguins. So we
# have no reason to change its shape (lesson 12). Lesson 16 explains the figures in its summary.

# %%
good = [(formula, error) for formula, error in zip(formulas, errors) if error < 1.02 * min(errors)]
chosen, chosen_error = good[0]  # the formulas are listed from simple to complex

model = tinyreg.fit(chosen, train)
assert isinstance(model, tinyreg.LinearModel)  # if the target were text, it would be a classifier
print(chosen, model.summary(), sep="\n\n")
show(plot_residuals(model, train), "residuals.svg")

# %% [markdown]
# ## Why we need the test set
#
# The score that chose a model makes that model look better than it is. Each cross-validated error
# is a true error, plus some luck from these particular rows. When we choose a low error, we tend
# to choose good luck too. The more models we try, the larger this effect is.
#
# To see it, add a column of random numbers to our model, which cannot really help. Try 20 such
# columns. Their mean error is 301.1 g, which is worse than our model's. But the least is 298.4 g,
# so the column that we would choose seems to help.

# %%
chance = random.Random(0)
with_noise = []
for _ in range(20):
    noisy = {**train, "noise": [chance.random() for _ in train["sex"]]}
    with_noise.append(math.sqrt(tinyreg.cross_validate(chosen + " + noise", noisy, folds=10)))
print(f"with a useless column: mean {sum(with_noise) / 20:.1f} g, least {min(with_noise):.1f} g")

# %% [markdown]
# ## Test once
#
# The test set had no part in our choice, so its error is a fair estimate. It is 262.3 g. That is
# lower than the cross-validated error, because 84 rows have luck of their own. But this luck is as
# likely to be bad as good, since we did not choose by it.
#
# We test only once. If we now changed the model to lower this error, the test set would have helped
# to choose, and its error would no longer be fair.

# %%
test_error = math.sqrt(tinyreg.mean_squared_error(test_mass, model.predict(test)))
print(f"cross-validated {chosen_error:.1f} g, on the test set {test_error:.1f} g")
show(plot_fit(model, test), "test.svg")

# %% [markdown]
# ## Report
#
# A report says what was done, what was found, and where the findings may not hold:
#
# > We dropped 11 of 344 penguins for missing values, and set aside 84 of the others at random.
# > On the remaining 249, we compared six models by cross-validation with 10 folds.
# >
# > The chosen model predicts mass from flipper length, species and sex. On the test set its root
# > mean squared error was 262.3 g. Always guessing the mean has an error of about 800 g.
# >
# > Within one species and sex, each millimetre of flipper goes with 20.4 g more mass. The 95%
# > interval is from 13.8 to 27.0 g. With flippers of the same length, an Adelie male is about 600 g
# > heavier than a female. Among Chinstraps that difference is about 350 g smaller.
# >
# > The intervals do not allow for our choice among models, so they may be a little too narrow. The
# > penguins were adults, from three islands, in 2007 to 2009. The model may not hold for others.
#
# [The recipes](../docs/recipes.md) have more steps that an analysis often needs.

# %% [markdown]
# **Try:** Change `seed=0` to `seed=1`, which sets other rows aside. Which results stay the same?
#
# **Read next:** [validation.py](../tinyreg/textbook/validation.py).
#
# **Answer:** We choose the same formula, and this time it has the least error of all, 292.8 g. The
# test error moves to 285.7 g. So a test on 84 rows gives the error only roughly. To try seeds until
# the test error is low would be to choose by the test set.

# %% [markdown]
# ## Open questions
#
# These have no answers below them. For each, decide first how you will judge the result.
#
# 1. The file also has `bill_length_mm`, `bill_depth_mm`, `island` and `year`. Does any of them
#    improve the prediction? You have now seen the test set, so what can you still claim from it?
# 2. Sex is hard to tell from looking at a penguin. How well can you predict mass without it? How
#    well can you predict sex from the measurements (lesson 18)?
# 3. Fit `bill_depth_mm ~ bill_length_mm`, and then add `species`. What happens to the slope? Which
#    of the two slopes would you report, and for what question?
# 4. Fit to 2007 and 2008, and test on 2009. When is that a fairer test than a random quarter?
# 5. Nine of the dropped penguins have a mass, but no recorded sex. Are they like the others?
