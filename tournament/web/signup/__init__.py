"""The public sign-up form, a team's private page for its sign-up, and a team checking itself in."""
