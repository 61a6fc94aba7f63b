"""With hundreds or thousands of features, which method is quicker?"""

import random
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # to find tinyreg, uninstalled
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # to find tinyreg, uninstalled

from tinyreg import gradient_descent, normal_equation

sizes = [int(word) for word in sys.argv[1:] if word.isdecimal()] or [50, 100, 200, 400]

print(__doc__)
print("\nFor n rows and p features, the normal equation needs about n*p*p/2 multiplications")
print("for X'X and p*p*p/2 to solve it. A step of descent needs only 2*n*p.")
print("Here are both on this machine, with four rows for each feature.\n")

print("features   normal equation   descent   steps   largest difference")
draw = random.Random(0).gauss
for p in sizes:
    X = [[draw(0, 1) for _ in range(p)] for _ in range(4 * p)]
    y = [sum(row) + draw(0, 1) for row in X]
    started = time.perf_counter()
    direct = normal_equation(X, y)
    between = time.perf_counter()
    descended = gradient_descent(X, y)
    ended = time.perf_counter()
    steps = len(descended.losses) - 1
    difference = max(abs(a - b) for a, b in zip(direct.theta, descended.theta))
    times = f"{between - started:15.3f} s {ended - between:7.3f} s"
    print(f"{p:8} {times} {steps:7} {difference:20.0e}")

print("\nThe number of steps hardly grows. So each doubling of p makes descent about 4 times")
print("slower, but the normal equation up to 8 times, and in the end descent wins.")
print("That holds while the columns are unlike each other. Where they are nearly alike,")
print("descent needs many more steps, and the normal equation does not care.")

print("\nTry: python3 examples/08_many_features.py 1000. Guess both times while you wait.")
print("Read next: tinyreg/numerics/lbfgs.py")
