"""Boards: SVG art, the widget that shows it, and the clicks that become moves."""
