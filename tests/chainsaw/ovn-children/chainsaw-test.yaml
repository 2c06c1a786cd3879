apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: ovn-children
spec:
  description: The OVN example has its children on the target, and only there, and they are repaired.
  namespace: demo
  steps:
    - name: the children are ready on the target
      try:
        - assert:
            cluster: target
            file: children.yaml
        - error:
            resource: {apiVersion: apps/v1, kind: StatefulSet}
    - name: a deleted child comes back
      try:
        - script:
            cluster: target
            content: kubectl --namespace demo delete --wait=false poddisruptionbudget ovn-nb
        - assert:
            cluster: target
            resource:
              apiVersion: policy/v1
              kind: PodDisruptionBudget
              metadata: {name: ovn-nb}
              spec: {maxUnavailable: 1}
