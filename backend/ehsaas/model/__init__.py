"""Features, the three members, their blend and its calibration."""
