"""Charts and tables that know no rule or map, and their export."""
