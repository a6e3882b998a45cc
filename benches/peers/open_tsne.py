"""openTSNE with its defaults: VECTORS.npy MAP.npy THREADS. Prints the seconds of the fit alone."""

import sys
import time

import numpy as np
from openTSNE import TSNE

vectors = np.load(sys.argv[1])
started = time.perf_counter()
points = TSNE(n_jobs=int(sys.argv[3]), random_state=1).fit(vectors)
print(time.perf_counter() - started)
np.save(sys.argv[2], np.asarray(points))
