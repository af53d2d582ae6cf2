"""What everything else stands on: the simplex, checks on input, refusals and progress."""
