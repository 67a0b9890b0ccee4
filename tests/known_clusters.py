"""Tables whose clusters, or whose lack of them, are known."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform


def normal(random, cases, variables, r=0.0):
    return np.sqrt(r) * random.normal(size=(cases, 1)) + np.sqrt(1 - r) * random.normal(size=(cases, variables))


def round_groups(random, cases, variables, count, apart):
    """Equal groups whose centres are all so many standard deviations apart, in random directions."""
    labels = np.arange(cases) % count
    centres = np.linalg.qr(random.normal(size=(variables, count)))[0].T * apart / np.sqrt(2)
    return centres[labels] + random.normal(size=(cases, variables)), labels


def with_remote(random, table, count, distance=30):
    directions = random.normal(size=(count, table.shape[1]))
    return np.vstack([table, distance * directions / np.linalg.norm(directions, axis=1, keepdims=True)])


def frame(table):
    """Variables a, b, c, … and cases k1, k2, k3, …"""
    names = [f"k{number + 1}" for number in range(len(table))]
    return pd.DataFrame(table, names, list("abcdefghijklmnopqrstuvwxyz")[: table.shape[1]])


def distance_frame(table):
    names = [f"k{number + 1}" for number in range(len(table))]
    return pd.DataFrame(squareform(pdist(table)), names, names)
