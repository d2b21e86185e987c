"""Organizers' accounts: signing in, passwords and invitations."""
