"""People's files, read into a table of forecasts. There is no mathematics here."""

from .reader import read_forecasts, simulated_file
from .record import Forecasts
from .writing import to_csv

__all__ = ["Forecasts", "read_forecasts", "simulated_file", "to_csv"]
