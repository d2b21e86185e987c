"""What the views and the API of every subject share."""
