"""The web server: the plugin that Label Studio calls, and the dashboard."""
