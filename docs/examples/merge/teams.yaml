# Two teams that share the lab's routers. docs/merge.md walks through it.
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTemplate
metadata:
  name: resolvers
  namespace: demo
spec:
  commands: |
    set system name-server 192.0.2.53
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterBinding
metadata:
  name: resolvers
  namespace: demo
spec:
  mode: Merge
  templateRefs:
    - name: resolvers
  targetSelector:
    matchLabels:
      role: edge
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTemplate
metadata:
  name: blackholes
  namespace: demo
spec:
  commands: |
    {{- range .prefixes }}
    set protocols static route {{ . }} blackhole
    {{- end }}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterBinding
metadata:
  name: blackholes
  namespace: demo
spec:
  mode: Merge
  deletionPolicy: Delete
  templateRefs:
    - name: blackholes
  targetSelector:
    matchLabels:
      role: edge
  params:
    prefixes: [198.51.100.0/25, 198.51.100.128/25, 203.0.113.0/24]
