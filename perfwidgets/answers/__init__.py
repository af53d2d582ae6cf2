"""A learner's answers, guesses and hints, as kept in a course folder's answers.json."""
