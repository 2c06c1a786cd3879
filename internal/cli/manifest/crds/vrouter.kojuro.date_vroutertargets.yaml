---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: vroutertargets.vrouter.kojuro.date
spec:
  group: vrouter.kojuro.date
  names:
    categories:
    - vrouter
    kind: VRouterTarget
    listKind: VRouterTargetList
    plural: vroutertargets
    shortNames:
    - vrt
    - vroutertarget
    singular: vroutertarget
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.provider.type
      name: Provider
      type: string
    - jsonPath: .spec.targetClusterRef.name
      name: Cluster
      type: string
    - jsonPath: .status.vmRunning
      name: Running
      type: boolean
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .spec.provider.kubevirt.kubeconfig.secretRef.name
      name: Kubeconfig
      priority: 1
      type: string
    - jsonPath: .spec.provider.proxmox.vmid
      name: VMID
      priority: 1
      type: integer
    - jsonPath: .status.proxmoxNode
      name: Node
      priority: 1
      type: string
    - jsonPath: .spec.provider.daemon.agentID
      name: Agent
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: 'VRouterTarget is one router: how to reach it, and the params
          that are its own.'
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: VRouterTargetSpec identifies a router.
            properties:
              params:
                description: Params is a map of any shape. It overrides the params
                  of every binding.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              provider:
                description: Provider says what runs the router.
                properties:
                  daemon:
                    description: Daemon must be set when type is vrouter-daemon.
                    properties:
                      address:
                        description: Address is the host and port of a daemon's ControlService.
                          Without tls, it is reached in plaintext.
                        type: string
                      agentID:
                        description: AgentID is the ID of the router's agent.
                        type: string
                      daemonRef:
                        description: DaemonRef names a VRouterDaemon, which is reached
                          by mutual TLS through the API server of its cluster.
                        properties:
                          name:
                            description: Name is the name of the resource.
                            maxLength: 253
                            minLength: 1
                            type: string
                          namespace:
                            description: Namespace may be left out. If set, it must
                              be the namespace of the resource that holds the reference.
                            type: string
                        required:
                        - name
                        type: object
                      disconnectPolicy:
                        description: |-
                          DisconnectPolicy says what becomes of a change after which the agent cannot reach the daemon. Without it, the
                          agent's own configuration decides.
                        enum:
                        - Rollback
                        - Keep
                        type: string
                      timeoutSeconds:
                        default: 60
                        description: TimeoutSeconds is the applyTimeout of configs
                          that set none.
                        format: int32
                        type: integer
                      tls:
                        description: TLS secures the connection to address.
                        properties:
                          secretRef:
                            description: |-
                              SecretRef names a Secret with ca.crt, and a control client's tls.crt and tls.key. Whoever sets it needs the
                              right to get it.
                            properties:
                              name:
                                description: Name is the name of the resource.
                                maxLength: 253
                                minLength: 1
                                type: string
                              namespace:
                                description: Namespace may be left out. If set, it
                                  must be the namespace of the resource that holds
                                  the reference.
                                type: string
                            required:
                            - name
                            type: object
                        required:
                        - secretRef
                        type: object
                    required:
                    - agentID
                    type: object
                  kubevirt:
                    description: KubeVirt must be set when type is kubevirt.
                    properties:
                      kubeconfig:
                        description: |-
                          Kubeconfig reaches the cluster that runs the VM, in place of targetClusterRef. Whoever sets it needs the right
                          to get its Secret, and not that to exec.
                        properties:
                          secretRef:
                            description: SecretRef names a Secret in the target's
                              own namespace.
                            properties:
                              key:
                                description: Key is the key in its data.
                                maxLength: 253
                                pattern: ^[-._a-zA-Z0-9]+$
                                type: string
                              name:
                                description: Name is the name of the Secret.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                type: string
                            required:
                            - key
                            - name
                            type: object
                        required:
                        - secretRef
                        type: object
                      name:
                        description: Name is the name of the VirtualMachineInstance.
                        maxLength: 253
                        type: string
                      namespace:
                        description: Namespace defaults to the target's own. Whoever
                          names another must be allowed to exec into pods there.
                        maxLength: 63
                        type: string
                    required:
                    - name
                    type: object
                  proxmox:
                    description: Proxmox must be set when type is proxmox.
                    properties:
                      clusterRef:
                        description: ClusterRef names the ProxmoxCluster that runs
                          the VM.
                        properties:
                          name:
                            description: Name is the name of the resource.
                            maxLength: 253
                            minLength: 1
                            type: string
                          namespace:
                            description: Namespace may be left out. If set, it must
                              be the namespace of the resource that holds the reference.
                            type: string
                        required:
                        - name
                        type: object
                      vmid:
                        description: VMID is the number of the VM in its cluster.
                        format: int32
                        type: integer
                    required:
                    - clusterRef
                    - vmid
                    type: object
                  type:
                    default: kubevirt
                    description: Type selects the provider.
                    enum:
                    - kubevirt
                    - proxmox
                    - vrouter-daemon
                    type: string
                type: object
              targetClusterRef:
                description: |-
                  TargetClusterRef names the registered cluster that runs the VM. Without it or a kubeconfig, the VM is on the
                  management cluster.
                properties:
                  name:
                    description: Name is the name of the cluster's registration Secret.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - name
                type: object
            required:
            - provider
            type: object
          status:
            description: VRouterTargetStatus is what the last probe found.
            properties:
              bootID:
                description: BootID is the router's kernel boot ID, as last read.
                  A live migration keeps it and a reboot changes it.
                type: string
              conditions:
                description: Conditions report each part of the resource, and the
                  whole.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              lastHandledReconcileAt:
                description: LastHandledReconcileAt repeats the switchyard.io/reconcile-now
                  annotation once that request has been handled.
                type: string
              lastRebootTime:
                description: LastRebootTime is when the operator last saw the boot
                  ID change.
                format: date-time
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation of the spec that
                  the operator last acted on.
                format: int64
                type: integer
              proxmoxNode:
                description: ProxmoxNode is the node that last held the VM. It is
                  absent if the cluster has no such VM.
                type: string
              routerID:
                description: RouterID names the router that the other fields describe.
                  They start afresh when the spec names another.
                type: string
              vmRunning:
                description: VMRunning tells whether the VM runs, or the agent is
                  connected. It is absent while the provider cannot be asked.
                type: boolean
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
