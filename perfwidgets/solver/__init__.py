"""The mathematics. Nothing here imports a widget library."""
