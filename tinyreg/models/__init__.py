"""The fits, and the models that they return.

normal.py, linear.py          the normal equation, and the linear model (equation.py prints it)
descent.py                    gradient descent
softmax.py, classifier.py     classes (separation.py)
logistic.py                   two classes (newton.py)
formula.py, methods.py        any of those from a formula
validation.py, comparison.py  which of several models is better (folds.py)
base.py                       what every model can do
"""
