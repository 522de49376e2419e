"""Scores claims against measurements with the generated prediction_calibration contract."""
