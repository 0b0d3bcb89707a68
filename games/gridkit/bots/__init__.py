"""The solvers: plain functions on flat lists."""
