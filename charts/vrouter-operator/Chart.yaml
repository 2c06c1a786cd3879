apiVersion: v2
name: vrouter-operator
description: Renders templates into VyOS configuration and applies it to routers
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
