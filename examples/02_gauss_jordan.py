# %% [markdown]
# # 2. How is a matrix inverted?
#
# The normal equation needs an inverse. Gauss-Jordan elimination finds one with three row
# operations: swap two rows, divide a row, and subtract a multiple of one row from another.

# %%
import sys
from pathlib import Path

sys.path.insert(0, str(Path(globals().get("__file__", "notebook")).resolve().parents[1]))

import tinyreg
from tinyreg.textbook import Matrix
from tinyreg.textbook.gauss_jordan import Row, eliminate, largest

# %% [markdown]
# Write A beside the identity I. The operations that turn A into I turn I into A⁻¹. They clear one
# column at a time, and the entry that is to become that column's 1 is its **pivot**.

# %%
A = [[0, 2], [4, 1]]
rows: list[Row] = [A[0] + [1, 0], A[1] + [0, 1]]

print(Matrix(rows))
for step in eliminate(rows):
    print(f"\nafter the pivot {step.pivot}:\n{Matrix(rows)}")
    if step.pivot == 0:
        break

# %% [markdown]
# That began with a swap, since nothing can be divided by 0. A tiny pivot is no better. In the
# equations `1e-20·a + b = 1` and `a + b = 2`, both a and b are very nearly 1. But without a swap, a
# comes out as 0: the division makes numbers so large that the second equation is rounded away
# beside them. So the pivot is always the largest entry that is left in its column.


# %%
def no_swap(column: Row, top: int) -> int:
    return top


for choose in (no_swap, largest):
    rows = [[1e-20, 1.0, 1.0], [1.0, 1.0, 2.0]]
    pivots = [step.pivot for step in eliminate(rows, choose)]
    print(f"{choose.__name__}: a = {rows[0][-1]}, b = {rows[1][-1]}, from the pivots {pivots}")

# %% [markdown]
# The library can write out every operation, in fractions.

# %%
print(tinyreg.explain_inverse(A))

# %% [markdown]
# **Try:** Change `A = [[0, 2], [4, 1]]` to `A = [[1, 2], [2, 4]]`. Where does elimination stop, and
# why could no matrix undo this one?
#
# **Read next:** [gauss_jordan.py](../tinyreg/textbook/gauss_jordan.py) and
# [matrix.py](../tinyreg/textbook/matrix.py).
#
# **Answer:** The second pivot is 0, because the second column is twice the first. This A takes both
# (2, 0) and (0, 1) to (2, 4), and no matrix could take that back to both. A is **singular**.
