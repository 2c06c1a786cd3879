apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: router-configs
spec:
  description: The router example gives each target a config of its own, owned by the binding and applied.
  namespace: demo
  steps:
    - try:
        - assert:
            resource:
              apiVersion: vrouter.kojuro.date/v1
              kind: VRouterConfig
              metadata:
                name: routers.router-a
                labels: {vrouter.kojuro.date/binding: routers, vrouter.kojuro.date/target: router-a}
                ownerReferences:
                  - {kind: VRouterBinding, name: routers, controller: true}
              spec:
                (contains(commands, '65001')): true
              status: {phase: Applied}
        - assert:
            resource:
              apiVersion: vrouter.kojuro.date/v1
              kind: VRouterConfig
              metadata: {name: routers.router-b}
              spec:
                (contains(commands, '65002')): true
              status: {phase: Applied}
