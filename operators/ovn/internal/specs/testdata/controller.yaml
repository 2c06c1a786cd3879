metadata:
  labels:
    app.kubernetes.io/component: ovn-controller
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: ovnchassis
  name: edge-ovn-controller
spec:
  selector:
    matchLabels:
      app.kubernetes.io/component: ovn-controller
      app.kubernetes.io/instance: edge
      app.kubernetes.io/name: ovnchassis
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: ovn-controller
      labels:
        app.kubernetes.io/component: ovn-controller
        app.kubernetes.io/instance: edge
        app.kubernetes.io/name: ovnchassis
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - bash
        - /scripts/run-controller.sh
        env:
        - name: OVS_RUNDIR
          value: /run/openvswitch
        - name: OVN_RUNDIR
          value: /run/ovn
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: ovn-controller
        readinessProbe:
          exec:
            command:
            - bash
            - /scripts/probe-controller.sh
          failureThreshold: 2
          periodSeconds: 10
          timeoutSeconds: 30
        resources:
          requests:
            cpu: 100m
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            add:
            - NET_ADMIN
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: false
          runAsUser: 0
        startupProbe:
          exec:
            command:
            - bash
            - /scripts/probe-controller.sh
          failureThreshold: 2147483647
          periodSeconds: 2
          timeoutSeconds: 30
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /scripts
          name: scripts
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /run/openvswitch
          name: run-openvswitch
        - mountPath: /run/ovn
          name: run-ovn
        - mountPath: /etc/ovn/tls
          name: tls
          readOnly: true
      enableServiceLinks: false
      hostNetwork: true
      initContainers:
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
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: apply-node
        resources:
          requests:
            cpu: 100m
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
        - mountPath: /nodes
          name: nodes
          readOnly: true
      nodeSelector:
        role: edge
      securityContext:
        fsGroup: 42424
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42424
        runAsNonRoot: true
        runAsUser: 42424
        seccompProfile:
          type: RuntimeDefault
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
      - configMap:
          name: edge-nodes
        name: nodes
      - hostPath:
          path: /run/openvswitch
          type: DirectoryOrCreate
        name: run-openvswitch
      - hostPath:
          path: /run/ovn
          type: DirectoryOrCreate
        name: run-ovn
  updateStrategy:
    type: OnDelete
status:
  currentNumberScheduled: 0
  desiredNumberScheduled: 0
  numberMisscheduled: 0
  numberReady: 0
