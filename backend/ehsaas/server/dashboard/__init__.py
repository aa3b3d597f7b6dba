"""The manager's dashboard: pages with no script, behind a token of their own."""
