apiVersion: chainsaw.kyverno.io/v1alpha1
kind: Test
metadata:
  name: unknown-cluster
spec:
  description: Resources that name an unknown cluster say so, and go on by themselves once it is registered.
  steps:
    - name: both operators wait
      try:
        - create:
            file: resources.yaml
        - assert:
            resource:
              apiVersion: ovn.openstack.c5c3.io/v1alpha1
              kind: OVNCentral
              metadata:
                name: early
                (finalizers): null
              status:
                (conditions[?type == 'TLSReady']):
                  - {status: "False", reason: TargetClusterUnavailable}
        - assert:
            resource:
              apiVersion: vrouter.kojuro.date/v1
              kind: VRouterTarget
              metadata: {name: early, namespace: demo}
              status:
                (conditions[?type == 'Ready']):
                  - {status: "False", reason: TargetClusterUnavailable}
        - error:
            cluster: target
            resource:
              apiVersion: cert-manager.io/v1
              kind: Certificate
    - name: the cluster is registered
      try:
        - script:
            content: |
              set -eu
              kubectl -n c5c3-clusters get secret target -o 'go-template={{ .data.kubeconfig | base64decode }}' |
                kubectl -n c5c3-clusters create secret generic late --from-file=kubeconfig=/dev/stdin --from-literal=namespaces=demo,e2e
              kubectl -n c5c3-clusters label secret late sigs.k8s.io/multicluster-runtime-kubeconfig=true
        - assert:
            resource:
              apiVersion: ovn.openstack.c5c3.io/v1alpha1
              kind: OVNCentral
              metadata:
                name: early
                finalizers: [openstack.c5c3.io/remote-children]
              status:
                (conditions[?type == 'Ready']):
                  - {status: "True"}
        - assert:
            resource:
              apiVersion: vrouter.kojuro.date/v1
              kind: VRouterTarget
              metadata: {name: early, namespace: demo}
              status:
                vmRunning: true
                (conditions[?type == 'Ready']):
                  - {status: "True"}
      # The sweep needs the registration, so that goes last.
      cleanup:
        - delete:
            ref: {apiVersion: ovn.openstack.c5c3.io/v1alpha1, kind: OVNCentral, name: early}
        - delete:
            cluster: target
            ref: {apiVersion: v1, kind: PersistentVolumeClaim, namespace: e2e}
        - delete:
            ref: {apiVersion: v1, kind: Secret, namespace: c5c3-clusters, name: late}
