"""Families of seeded rugged maps. Each function takes a generator and the number of outcomes."""

import numpy as np


def _softmax(logits):
    weights = np.exp(logits)
    return weights / weights.sum(axis=1, keepdims=True)


def _squared_distances(p, centres):
    return (p * p).sum(axis=1)[:, None] - 2 * p @ centres.T + (centres**2).sum(axis=1)


def waves(rng, n, size=0.8):
    """The softmax of 6 random sine waves."""
    rates, phases = rng.normal(0, 8, (n, 6)), rng.uniform(0, 2 * np.pi, 6)
    sizes = rng.normal(0, size, (6, n))
    return lambda p: _softmax(np.sin(p @ rates + phases) @ sizes)


def faint_waves(rng, n):
    """The same at a fifth of the size, so that every belief is near the centre."""
    return waves(rng, n, 0.16)


def bumps(rng, n):
    """The softmax of 8 bumps with widths from 0.03 to 0.12."""
    centres, widths = rng.dirichlet(np.ones(n), 8), rng.uniform(0.03, 0.12, 8)
    sizes, bias = rng.normal(0, 2.5, (8, n)), rng.normal(0, 0.3, n)
    return lambda p: _softmax(
        bias + np.exp(-_squared_distances(p, centres) / (2 * widths**2)) @ sizes
    )


def network(rng, n):
    """A random network with one layer of 16 tanh units."""
    inner, shifts, outer = (
        rng.normal(0, 6, (n, 16)),
        rng.normal(0, 1, 16),
        rng.normal(0, 0.5, (16, n)),
    )
    return lambda p: _softmax(np.tanh((p - 1 / n) @ inner + shifts) @ outer)


def creases(rng, n):
    """The softmax of 6 absolute values, so that optima lie on kinks."""
    normals, through = rng.normal(0, 3, (n, 6)), rng.dirichlet(np.ones(n), 6)
    offsets, sizes = (through * normals.T).sum(axis=1), rng.normal(0, 0.7, (6, n))
    return lambda p: _softmax(np.abs(p @ normals - offsets) @ sizes)


def ripples(rng, n):
    """Rings that spread from 3 points and fade."""
    centres, rates = rng.dirichlet(np.ones(n), 3), rng.uniform(10, 30, 3)
    sizes = rng.normal(0, 1.2, (3, n))

    def belief(p):
        radii = np.sqrt(_squared_distances(p, centres).clip(0) + 1e-4)
        return _softmax((np.cos(rates * radii) / (1 + 4 * radii)) @ sizes)

    return belief


def patches(rng, n):
    """12 regions, each with a belief of its own, and soft borders."""
    centres, beliefs = rng.dirichlet(np.ones(n), 12), rng.dirichlet(np.ones(n), 12)
    return lambda p: _softmax(-60 * _squared_distances(p, centres)) @ beliefs


def cubics(rng, n):
    """The softmax of products of three random linear forms."""
    forms, sizes = rng.normal(0, 2.5, (3, n, 6)), rng.normal(0, 0.7, (6, n))
    return lambda p: _softmax(((p - 1 / n) @ forms).prod(axis=0).clip(-20, 20) @ sizes)


def many_waves(rng, n):
    """The softmax of 24 slow sine waves: smooth, and costly for each report."""
    rates, phases = rng.normal(0, 4, (n, 24)), rng.uniform(0, 2 * np.pi, 24)
    sizes = rng.normal(0, 0.25, (24, n))
    return lambda p: _softmax(np.sin(p @ rates + phases) @ sizes)


def terraces(rng, n):
    """A linear map whose log odds step up or down at 5 steep ridges."""
    matrix, normals = rng.dirichlet(np.full(n, 2), n), rng.normal(0, 40, (n, 5))
    offsets = (rng.dirichlet(np.ones(n), 5) * normals.T).sum(axis=1)
    sizes = rng.normal(0, 0.6, (5, n))
    return lambda p: _softmax(np.log(p @ matrix) + np.tanh(p @ normals - offsets) @ sizes)


TUNED_ON = (waves, faint_waves, bumps, network, creases)
ADDED_LATER = (ripples, patches, cubics, many_waves, terraces)
"""These played no part in choosing the search's settings."""


def member(family, n, seed):
    return family(np.random.default_rng([n, seed]), n)
