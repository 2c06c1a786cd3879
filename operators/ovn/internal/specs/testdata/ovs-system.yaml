metadata:
  labels:
    app.kubernetes.io/component: ovs
    app.kubernetes.io/instance: edge
    app.kubernetes.io/name: ovnchassis
  name: edge-ovs
spec:
  selector:
    matchLabels:
      app.kubernetes.io/component: ovs
      app.kubernetes.io/instance: edge
      app.kubernetes.io/name: ovnchassis
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: ovs-vswitchd
      labels:
        app.kubernetes.io/component: ovs
        app.kubernetes.io/instance: edge
        app.kubernetes.io/name: ovnchassis
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - bash
        - /scripts/run-vswitchd.sh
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
        - name: UPLINKS
        - name: OVS_REVALIDATOR_THREADS
          value: "2"
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: ovs-vswitchd
        readinessProbe:
          exec:
            command:
            - bash
            - /scripts/probe-vswitchd.sh
          failureThreshold: 2
          periodSeconds: 10
          timeoutSeconds: 30
        resources: {}
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            add:
            - NET_ADMIN
            - SYS_NICE
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsNonRoot: false
          runAsUser: 0
        startupProbe:
          exec:
            command:
            - bash
            - /scripts/probe-vswitchd.sh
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
      - command:
        - bash
        - /scripts/run-ovsdb.sh
        env:
        - name: OVS_RUNDIR
          value: /run/openvswitch
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: ovsdb-server
        resources: {}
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
        - mountPath: /var/lib/openvswitch
          name: lib-openvswitch
      enableServiceLinks: false
      hostNetwork: true
      initContainers:
      - command:
        - bash
        - /scripts/host-prepare.sh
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
        - name: UPLINKS
        - name: OVN_USER_ID
          value: "42424"
        image: example.test/ovn:1
        imagePullPolicy: Never
        name: host-prepare
        resources: {}
        securityContext:
          privileged: true
          readOnlyRootFilesystem: true
          runAsNonRoot: false
          runAsUser: 0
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
        - mountPath: /var/lib/openvswitch
          name: lib-openvswitch
        - mountPath: /nodes
          name: nodes
          readOnly: true
        - mountPath: /lib/modules
          name: modules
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
      - hostPath:
          path: /lib/modules
          type: Directory
        name: modules
      - hostPath:
          path: /var/lib/openvswitch
          type: DirectoryOrCreate
        name: lib-openvswitch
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
