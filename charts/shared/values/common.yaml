image:
  # Required: where you pushed the operator's image. None is published.
  repository: ""
  # Empty is the chart's appVersion. Quote one that looks like a number, which Helm would round.
  tag: ""
  # Pins the image, as sha256:HEX.
  digest: ""
  # Always, IfNotPresent or Never.
  pullPolicy: IfNotPresent

# Secrets for pulling the image, each as {name: NAME}.
imagePullSecrets: []

# One replica leads, and another takes over within seconds. All serve the webhooks.
replicas: 2

# Further managers, each for the resources whose label switchyard.io/shard is its name. See docs/sharding.md.
shards: []

podDisruptionBudget:
  # Lets a drain take only one replica at a time. A single replica gets no budget.
  enabled: true

# The only namespaces whose resources the operator serves, and in which it has rights. Empty is all of them.
watchNamespaces: []

# The namespace of the Secrets that register target clusters. It must exist. Empty turns target clusters off.
clustersNamespace: c5c3-clusters

webhooks:
  # Refuses bad resources when they are written. Without this, the controllers report them in status.
  enabled: true

certManager:
  # Has cert-manager issue and renew the certificate of the webhooks and the metrics. Otherwise the chart makes one for
  # ten years, which it can keep across upgrades only when Helm talks to the cluster: turn this on under Argo CD.
  enabled: false
  # An issuer that gives a ca.crt, as {kind: KIND, name: NAME}. Empty makes a CA for this operator alone.
  issuerRef: {}

rbac:
  # Lets the built-in role view read the operator's kinds.
  aggregateToView: true
  # Lets the built-in roles edit and admin write them.
  aggregateToEdit: true

networkPolicy:
  # Lets only the webhook and metrics ports be reached. What the operator dials is not limited.
  enabled: false
  # The peers that may reach the metrics port, as in a NetworkPolicy. Empty is any.
  metricsFrom: []

serviceMonitor:
  # Has the Prometheus Operator scrape the metrics, over verified TLS and with an account that may do nothing else.
  enabled: false
  # How often to scrape.
  interval: 30s
  # Labels that your Prometheus selects ServiceMonitors by.
  labels: {}

alerts:
  # Adds a PrometheusRule.
  enabled: false
  # Labels that your Prometheus selects rules by.
  labels: {}
  # The names of alerts to leave out.
  disabled: []
  # Where your on-call finds the manual's page of runbooks.
  runbooksURL: docs/runbooks.md

dashboards:
  # Adds a ConfigMap with the Grafana dashboards.
  enabled: false
  # Labels that Grafana's sidecar selects ConfigMaps by.
  labels: {grafana_dashboard: "1"}

# For the manager's container. For large fleets, docs/performance.md has the figures.
resources: {requests: {cpu: 50m, memory: 256Mi}}

# More flags for the manager.
extraArgs: []

# For the pods.
podLabels: {}
# For the pods.
podAnnotations: {}
# For the pods.
priorityClassName: ""
# For the pods.
nodeSelector: {}
# For the pods.
tolerations: []
# For the pods, which are spread over nodes in any case.
affinity: {}
