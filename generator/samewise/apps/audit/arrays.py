"""The kinds of array that hold one value for each request."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
"""NaN stands for an empty cell. A yes or no is 1 or 0."""
Flags = NDArray[np.bool_]
Indexes = NDArray[np.intp]
