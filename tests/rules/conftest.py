from hypothesis import HealthCheck, settings

# The same examples on every run and machine, however slow.
settings.register_profile(
    "rules",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("rules")
