"""Asking the GM. What can be asked for is defined by the features above this one."""
