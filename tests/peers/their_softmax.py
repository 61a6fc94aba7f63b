"""What scikit-learn calls our softmax regression."""

from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

HAS_ALPHA = "alpha" in LogisticRegression().get_params()


def their_penalty(alpha):
    """Before version 1.10, the penalty was given as C, which is 1/alpha."""
    return {"alpha": alpha} if HAS_ALPHA else {"C": 1 / alpha}


def their_classifier(alpha=1):
    classifier = LogisticRegression(tol=1e-10, max_iter=10_000, **their_penalty(alpha))
    return make_pipeline(StandardScaler(), classifier)
