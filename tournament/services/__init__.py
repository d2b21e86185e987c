"""Every write, named for what a person does."""
