# %% [markdown]
# # 9. With many features, which method is quicker?
#
# Count the multiplications. For n rows and p columns, the normal equation needs n·p² for XᵀX, and
# about p³ to invert it. A step of descent needs only 2·n·p.

# %%
import random
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from tinyreg.textbook import Matrix, gradient_descent, normal_equation

# %% [markdown]
# We make up data with four rows for each column, and give descent 50 steps at every size. They are
# enough: the two answers always agree to four places.
#
# Each doubling of p then costs descent 4 times the work, and the normal equation 8 times. They need
# the same work at 80 columns, and with more columns descent needs less.
# The seconds depend on your machine.

# %%
chance = random.Random(0)
print("          millions of products          seconds")
print("columns      normal    descent   normal  descent   largest difference")
for p in (20, 40, 80, 160):
    n = 4 * p
    X = Matrix([[chance.gauss(0, 1) for _ in range(p)] for _ in range(n)])
    y = [sum(row) + chance.gauss(0, 1) for row in X.rows]

    started = time.perf_counter()
    solved = normal_equation(X, y)
    between = time.perf_counter()
    descended = gradient_descent(X, y, 0.35, 50)
    ended = time.perf_counter()

    products = f"{(n * p**2 + p**3) / 1e6:11.2f} {50 * 2 * n * p / 1e6:10.2f}"
    seconds = f"{between - started:8.2f} {ended - between:8.2f}"
    difference = max(abs(a - b) for a, b in zip(solved, descended))
    print(f"{p:7} {products} {seconds} {difference:20.0e}")

# %% [markdown]
# That holds while the columns are unlike each other, as random ones are. The library's descent goes
# on until it has arrived, however many steps that takes.

# %%
model = tinyreg.gradient_descent(X.rows, y, intercept=False)
difference = max(abs(a - b) for a, b in zip(solved, model.theta))
print(f"{len(model.losses) - 1} steps, largest difference {difference:.0e}")

# %% [markdown]
# **Try:** Change `n = 4 * p` to `n = 3 * p`. With fewer rows, the columns are more alike by chance.
# Which method does worse?
#
# **Read next:** [least_squares.py](../tinyreg/textbook/least_squares.py) and
# [descent.py](../tinyreg/textbook/descent.py).
#
# **Answer:** Descent does. At 160 columns its 50 steps now leave it 2e-04 from the answer, which is
# ten times as far. The normal equation's work depends on the size of X alone.
