"""Public sign-up, the waiting list and check-in."""
