"""Ehsaas: emotion labels for Hinglish posts, for the least human work."""
