"""Label Studio's side: its API, its config and its JSON, none of which leaves this package."""
