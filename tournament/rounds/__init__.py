"""Pairing, publishing, reseating and taking back rounds, and starting stages."""
