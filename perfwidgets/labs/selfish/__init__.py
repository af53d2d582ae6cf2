"""The panels on selfish experts, one module for each lesson's topic."""
