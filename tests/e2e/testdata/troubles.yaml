# Something for each table of the dashboards to list. None of it reaches a router or a cluster.
apiVersion: v1
kind: Secret
metadata:
  name: broken
  namespace: c5c3-clusters
  labels: {sigs.k8s.io/multicluster-runtime-kubeconfig: "true"}
stringData: {kubeconfig: ""}
---
apiVersion: ovn.openstack.c5c3.io/v1alpha1
kind: OVNCentral
metadata: {name: stranded, namespace: e2e}
spec:
  targetClusterRef: {name: broken}
  tls:
    issuerRef: {name: ovn-ca}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTarget
metadata: {name: stranded, namespace: e2e}
spec:
  targetClusterRef: {name: broken}
  provider:
    kubevirt: {name: stranded}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterConfig
metadata: {name: latecomer, namespace: demo}
spec:
  targetRef: {name: router-a}
  config: |
    system {
        host-name latecomer
    }
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTemplate
metadata: {name: unrenderable, namespace: demo}
spec:
  commands: set system host-name {{ .missing }}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterBinding
metadata: {name: unrenderable, namespace: demo}
spec:
  templateRefs: [{name: unrenderable}]
  targetRefs: [{name: router-b}]
