apiVersion: v2
name: target-cluster-access
description: Gives Switchyard's operators an account on a target cluster
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
