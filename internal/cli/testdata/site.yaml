apiVersion: v1
kind: ConfigMap
metadata: {name: skipped}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterParams
metadata: {name: site}
spec:
  params:
    asn: 65001
    banner: Zürich $(id) <&>
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTemplate
metadata: {name: base}
spec:
  config: |
    system {
        host-name {{ .hostName }}
    }
  commands: |
    set protocols bgp system-as {{ .asn }}
    set system login banner pre-login "{{ .banner }}"
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTarget
metadata: {name: west}
spec:
  provider: {kubevirt: {name: west}}
  params: {hostName: west, asn: 4200000001}
status: {vmRunning: true}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterTarget
metadata: {name: east}
spec:
  provider: {kubevirt: {name: east}}
  params: {hostName: east}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterBinding
metadata: {name: edge}
spec:
  templateRefs: [{name: base}]
  paramsRefs: [{name: site}]
  targetRefs: [{name: west}, {name: east}]
  save: false
  applyTimeout: 90s
  rollout: {mode: WaitForApplied}
---
apiVersion: vrouter.kojuro.date/v1
kind: VRouterBinding
metadata: {name: defaults}
spec:
  templateRef: {name: base}
  params: {asn: 1.0, banner: hello}
  targetRefs: [{name: east}]
  save: null
