apiVersion: v2
name: ovn-operator
description: Runs OVN control planes and chassis on registered clusters
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
