"""Bounds over whole boxes of reports: exact algebra, outward rounding, and branch and bound."""
