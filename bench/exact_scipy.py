#!/usr/bin/env python3
"""Times the gap and escape time of Potts q = 3 beside SciPy's. usage: exact_scipy.py METASTAB"""
import json
import os
import subprocess
import sys
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import eigsh, spsolve
from scipy.special import gammaln

CRITICAL = 4 * np.log(2)
# n, beta, the start, and the goal in seconds.
CASES = [(300, CRITICAL, "disordered", 0.2), (600, CRITICAL, "disordered", 1.5),
         (300, 4.0, "ordered", 0.2)]


def metropolis(n, beta):
    """The counts, and the rates between them."""
    second, third = np.nonzero(np.add.outer(np.arange(n + 1), np.arange(n + 1)) <= n)
    counts = np.stack([n - second - third, second, third], axis=1)
    index = np.zeros((n + 1, n + 1), int)
    index[second, third] = np.arange(len(counts))
    rates = sparse.csr_matrix((len(counts),) * 2)
    for old, new in [(a, b) for a in range(3) for b in range(3) if a != b]:
        rows = np.nonzero(counts[:, old])[0]
        after = counts[rows] + np.eye(3, dtype=int)[new] - np.eye(3, dtype=int)[old]
        gain = beta * (after[:, new] - counts[rows, old]) / n
        chance = counts[rows, old] / (3 * n) * np.exp(np.minimum(gain, 0))
        rates += sparse.csr_matrix((chance, (rows, index[after[:, 1], after[:, 2]])), rates.shape)
    return counts, rates


def with_scipy(n, beta, start):
    began = time.process_time()
    counts, rates = metropolis(n, beta)
    leaving = sparse.diags(np.asarray(rates.sum(axis=1)).ravel())
    symmetric = (leaving - rates.multiply(rates.T).sqrt()).tocsc()
    gap = max(eigsh(symmetric, k=2, sigma=-1e-9, return_eigenvectors=False))
    home = 2 * counts[:, 0] > n if start == "ordered" else 2 * counts.max(axis=1) <= n
    first = np.argmax(counts[home, 0] if start == "ordered" else -gammaln(counts[home] + 1).sum(axis=1))
    escape = spsolve((leaving - rates)[home][:, home].tocsc(), np.ones(home.sum()))[first]
    return time.process_time() - began, gap, escape


def with_metastab(binary, n, beta, start):
    words = f"exact --n {n} --beta {float(beta)!r} --start {start} --only gap,escape_time --format json"
    child = subprocess.Popen([binary, *words.split()], stdout=subprocess.PIPE)
    result = json.load(child.stdout)
    used = os.wait4(child.pid, 0)[2]
    return used.ru_utime + used.ru_stime, result["gap"], result["escape_time"]


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(f"{'Potts q = 3':<22}{'':<10}{'CPU s':>7}{'gap':>18}{'escape time':>18}")
    for n, beta, start, goal in CASES:
        ours, theirs = with_metastab(sys.argv[1], n, beta, start), with_scipy(n, beta, start)
        agrees = np.allclose(theirs[1:], ours[1:], rtol=1e-6, atol=0)
        remarks = (f"goal {goal} s, {'met' if ours[0] <= goal else 'MISSED'}",
                   f"{theirs[0] / ours[0]:.1f}x as long, and {'agrees' if agrees else 'differs'}")
        for label, name, (seconds, gap, escape), remark in zip(
                (f"n = {n}, beta = {beta:.4g}", ""), ("metastab", "SciPy"), (ours, theirs), remarks):
            print(f"{label:<22}{name:<10}{seconds:>7.2f}{gap:>18.9g}{escape:>18.9g}  {remark}", flush=True)


if __name__ == "__main__":
    main()
