apiVersion: chainsaw.kyverno.io/v1alpha2
kind: Configuration
metadata:
  name: lab
spec:
  # The lab opens this namespace, and demo, on the target.
  namespace:
    name: e2e
  execution:
    parallel: 1
  # Generous, since a slow machine is no failure.
  timeouts: {apply: 1m, assert: 5m, error: 5m, cleanup: 5m, delete: 5m, exec: 1m}
