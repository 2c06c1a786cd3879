metadata:
  annotations:
    switchyard.io/job-hash: 5322ec95
    switchyard.io/node: node-a
  labels:
    app.kubernetes.io/component: apply
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: ovnchassis
  name: edge-apply-66570ff0
spec:
  activeDeadlineSeconds: 300
  backoffLimit: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/component: apply
        app.kubernetes.io/instance: edge
        app.kubernetes.io/name: ovnchassis
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - bash
        - /scripts/apply-node.sh
        env:
        - name: NODE_NAME
          valueFrom:
            fieldRef:
              fieldPath: spec.nodeName
        - name: NODE_IP
          valueFrom:
            fieldRef:
              fieldPath: status.hostIP
        - name: DATAPATH_TYPE
          value: system
        - name: OVS_RUNDIR
          value: /run/openvswitch
        - name: OVN_RUNDIR
          value: /run/ovn
        - name: SYSTEM_ID
          value: 11111111-1111-4111-8111-111111111111
        - name: GATEWAY
          value: "true"
        - name: BRIDGE_MAPPINGS
          value: public:br-ex
        - name: ENCAP_TYPE
          value: geneve
        - name: OVN_REMOTE
          value: ssl:192.0.2.3:6642
        - name: REMOTE_PROBE_INTERVAL_MS
          value: "60000"
        - name: ENCAP_NETWORK
          value: 198.51.100.0/24
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: apply
        resources:
          limits:
            memory: 368Mi
          requests:
            cpu: 70m
            memory: 368Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /scripts
          name: scripts
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /run/openvswitch
          name: run-openvswitch
      enableServiceLinks: false
      hostNetwork: true
      nodeName: node-a
      priorityClassName: high
      restartPolicy: Never
      securityContext:
        fsGroup: 42424
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 1
      volumes:
      - configMap:
          name: edge-chassis-scripts
        name: scripts
      - emptyDir: {}
        name: tmp
      - hostPath:
          path: /run/openvswitch
          type: DirectoryOrCreate
        name: run-openvswitch
  ttlSecondsAfterFinished: 86400
status: {}
---
metadata:
  annotations:
    switchyard.io/job-hash: "86277891"
    switchyard.io/node: node-a
  labels:
    app.kubernetes.io/component: evacuate
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: ovnchassis
  name: edge-evacuate-66570ff0
spec:
  activeDeadlineSeconds: 300
  backoffLimit: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/component: evacuate
        app.kubernetes.io/instance: edge
        app.kubernetes.io/name: ovnchassis
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchFields:
              - key: metadata.name
                operator: NotIn
                values:
                - dead
      automountServiceAccountToken: false
      containers:
      - command:
        - bash
        - /scripts/evacuate.sh
        env:
        - name: NODE_NAME
          value: node-a
        - name: SYSTEM_ID
          value: 11111111-1111-4111-8111-111111111111
        - name: OVN_SB_DB
          value: ssl:192.0.2.2:6642
        - name: OVN_NB_DB
          value: ssl:192.0.2.1:6641
        - name: UNFIT_CHASSIS
          value: 22222222-2222-4222-8222-222222222222
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: evacuate
        resources:
          limits:
            memory: 368Mi
          requests:
            cpu: 70m
            memory: 368Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /scripts
          name: scripts
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/ovn/tls
          name: tls
          readOnly: true
      enableServiceLinks: false
      priorityClassName: high
      restartPolicy: Never
      securityContext:
        fsGroup: 42424
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 1
      volumes:
      - configMap:
          name: edge-chassis-scripts
        name: scripts
      - emptyDir: {}
        name: tmp
      - name: tls
        secret:
          defaultMode: 288
          secretName: ovn-client
  ttlSecondsAfterFinished: 86400
status: {}
---
metadata:
  annotations:
    switchyard.io/job-hash: 3c4fcd5d
    switchyard.io/node: node-a
  labels:
    app.kubernetes.io/component: chassis-del
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: ovnchassis
  name: edge-chassis-del-66570ff0
spec:
  activeDeadlineSeconds: 300
  backoffLimit: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/component: chassis-del
        app.kubernetes.io/instance: edge
        app.kubernetes.io/name: ovnchassis
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchFields:
              - key: metadata.name
                operator: NotIn
                values:
                - dead
      automountServiceAccountToken: false
      containers:
      - command:
        - bash
        - /scripts/chassis-del.sh
        env:
        - name: NODE_NAME
          value: node-a
        - name: SYSTEM_ID
          value: 11111111-1111-4111-8111-111111111111
        - name: OVN_SB_DB
          value: ssl:192.0.2.2:6642
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: chassis-del
        resources:
          limits:
            memory: 368Mi
          requests:
            cpu: 70m
            memory: 368Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /scripts
          name: scripts
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/ovn/tls
          name: tls
          readOnly: true
      enableServiceLinks: false
      priorityClassName: high
      restartPolicy: Never
      securityContext:
        fsGroup: 42424
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 1
      volumes:
      - configMap:
          name: edge-chassis-scripts
        name: scripts
      - emptyDir: {}
        name: tmp
      - name: tls
        secret:
          defaultMode: 288
          secretName: ovn-client
  ttlSecondsAfterFinished: 86400
status: {}
