"""The panels on performative predictions, one module for each lesson's topic."""
