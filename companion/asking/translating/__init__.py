"""From a question's words to the plans that it may mean, each with its chance."""
