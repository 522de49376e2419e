"""A run's report as text, JSON, JUnit XML or an HTML page."""
