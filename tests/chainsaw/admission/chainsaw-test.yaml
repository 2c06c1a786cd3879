apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: admission
spec:
  description: The charts put each operator's webhooks in front of its kinds. No schema holds these rules.
  steps:
    - name: overlapping node ports are refused
      try:
        - create:
            resource:
              apiVersion: ovn.openstack.c5c3.io/v1alpha1
              kind: OVNCentral
              metadata: {name: overlap}
              spec:
                tls: {issuerRef: {name: ovn-ca}}
                southbound: {nodePortBase: 30642}
            expect:
              - check:
                  (contains($error, 'northbound and southbound nodePort ranges overlap')): true
    - name: a template may not read the operator's environment
      try:
        - create:
            resource:
              apiVersion: vrouter.kojuro.date/v1
              kind: VRouterTemplate
              metadata: {name: nosy}
              spec:
                commands: set system host-name {{ env "HOME" }}
            expect:
              - check:
                  (contains($error, 'function "env" not defined')): true
    - name: a target in use cannot be deleted
      try:
        - script:
            content: kubectl delete --dry-run=server --namespace demo vroutertarget router-a
            check:
              ($error != null): true
              (contains($stderr, 'routers')): true
