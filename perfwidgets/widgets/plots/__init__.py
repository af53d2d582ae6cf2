"""Plots of a rule and a map."""
