image:
  # Required: no image is published.
  repository: ""
  # Defaults to the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent

# One replica leads. All serve the webhooks.
replicas: 1

# The namespace of the Secrets that register target clusters. It must exist. Empty turns target clusters off.
clustersNamespace: c5c3-clusters

webhooks:
  # The chart makes the webhooks' certificate, valid for ten years, and keeps it across upgrades.
  enabled: true

resources:
  requests: {cpu: 50m, memory: 128Mi}

# More flags for the manager.
extraArgs: []

# Defaults for resources that name no OVN image or pull policy of their own. Empty keeps the operator's.
ovn:
  image: ""
  imagePullPolicy: ""
  # What uploads backups to S3: the operator's image, as target clusters can pull it. Empty is the image above.
  uploaderImage: ""
