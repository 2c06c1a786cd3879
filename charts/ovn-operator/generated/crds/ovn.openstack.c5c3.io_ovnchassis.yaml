---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: ovnchassis.ovn.openstack.c5c3.io
spec:
  group: ovn.openstack.c5c3.io
  names:
    categories:
    - ovn
    kind: OVNChassis
    listKind: OVNChassisList
    plural: ovnchassis
    singular: ovnchassis
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: Ready
      type: string
    - jsonPath: .status.desiredNumberScheduled
      name: Desired
      type: integer
    - jsonPath: .status.numberReady
      name: Ready pods
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .spec.suspend
      name: Suspended
      priority: 1
      type: boolean
    - jsonPath: .status.conditions[?(@.type=='Ready')].message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: OVNChassis runs Open vSwitch and ovn-controller on one class
          of nodes, and joins them to an OVNCentral.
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
            description: OVNChassisSpec is what every selected node gets.
            properties:
              bridgeMappings:
                description: BridgeMappings tie physical networks to local bridges,
                  which are created where they are missing.
                items:
                  description: OVNBridgeMapping ties one physical network to one bridge.
                  properties:
                    bridge:
                      description: Bridge is the Open vSwitch bridge that reaches
                        it.
                      pattern: ^[a-zA-Z0-9_.-]{1,15}$
                      type: string
                    physicalNetwork:
                      description: PhysicalNetwork is the name that localnet ports
                        know the network by.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                  required:
                  - bridge
                  - physicalNetwork
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - physicalNetwork
                x-kubernetes-list-type: map
              centralRef:
                description: CentralRef names the control plane that the nodes register
                  with.
                properties:
                  name:
                    description: Name is the OVNCentral's name.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - name
                type: object
                x-kubernetes-validations:
                - message: centralRef is immutable
                  rule: self.name == oldSelf.name
              controller:
                description: Controller tunes ovn-controller.
                properties:
                  resources:
                    description: Resources has no default, since the need depends
                      on the node's traffic.
                    properties:
                      claims:
                        description: |-
                          Claims lists the names of resources, defined in spec.resourceClaims,
                          that are used by this container.

                          This field depends on the
                          DynamicResourceAllocation feature gate.

                          This field is immutable. It can only be set for containers.
                        items:
                          description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                          properties:
                            name:
                              description: |-
                                Name must match the name of one entry in pod.spec.resourceClaims of
                                the Pod where this field is used. It makes that resource available
                                inside a container.
                              type: string
                            request:
                              description: |-
                                Request is the name chosen for a request in the referenced claim.
                                If empty, everything from the claim is made available, otherwise
                                only the result of this request.
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      limits:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                          x-kubernetes-int-or-string: true
                        description: |-
                          Limits describes the maximum amount of compute resources allowed.
                          More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                        type: object
                      requests:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                          x-kubernetes-int-or-string: true
                        description: |-
                          Requests describes the minimum amount of compute resources required.
                          If Requests is omitted for a container, it defaults to Limits if that is explicitly specified,
                          otherwise to an implementation-defined value. Requests cannot exceed Limits.
                          More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                        type: object
                    type: object
                type: object
              encapNetwork:
                description: EncapNetwork is a CIDR. Each node's tunnels end on its
                  address in that network rather than on the node IP.
                maxLength: 43
                type: string
                x-kubernetes-validations:
                - message: encapNetwork must be a CIDR such as 192.0.2.0/24
                  rule: isCIDR(self)
              encapType:
                default: geneve
                description: EncapType is the tunnel protocol between nodes.
                enum:
                - geneve
                - vxlan
                type: string
              gateway:
                description: Gateway picks the selected nodes that offer to host routers'
                  gateway ports. Without it none does.
                properties:
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: NodeSelector narrows spec.nodeSelector. It needs
                      a label, because an empty one would make every node a gateway.
                    minProperties: 1
                    type: object
                required:
                - nodeSelector
                type: object
              image:
                description: Image holds Open vSwitch and ovn-controller. It defaults
                  to the manager's --default-ovn-image.
                properties:
                  digest:
                    description: Digest selects the image by content.
                    pattern: ^sha256:[a-f0-9]{64}$
                    type: string
                  pullPolicy:
                    description: |-
                      PullPolicy defaults to the manager's --default-image-pull-policy. Without that flag it is Always for a tag
                      and IfNotPresent for a digest.
                    enum:
                    - Always
                    - IfNotPresent
                    - Never
                    type: string
                  repository:
                    description: Repository is the image's name, without a tag or
                      digest.
                    minLength: 1
                    type: string
                  tag:
                    description: Tag selects the image by tag.
                    pattern: ^[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}$
                    type: string
                required:
                - repository
                type: object
                x-kubernetes-validations:
                - message: exactly one of image.tag or image.digest must be set
                  rule: has(self.tag) != has(self.digest)
              jobs:
                description: Jobs sizes the maintenance Jobs, which also take the
                  tolerations.
                properties:
                  priorityClassName:
                    description: PriorityClassName names a PriorityClass of the cluster
                      that the pods run on.
                    type: string
                  resources:
                    description: Resources replaces the default request of 70m CPU,
                      and 368Mi of memory as request and limit.
                    properties:
                      claims:
                        description: |-
                          Claims lists the names of resources, defined in spec.resourceClaims,
                          that are used by this container.

                          This field depends on the
                          DynamicResourceAllocation feature gate.

                          This field is immutable. It can only be set for containers.
                        items:
                          description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                          properties:
                            name:
                              description: |-
                                Name must match the name of one entry in pod.spec.resourceClaims of
                                the Pod where this field is used. It makes that resource available
                                inside a container.
                              type: string
                            request:
                              description: |-
                                Request is the name chosen for a request in the referenced claim.
                                If empty, everything from the claim is made available, otherwise
                                only the result of this request.
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      limits:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                          x-kubernetes-int-or-string: true
                        description: |-
                          Limits describes the maximum amount of compute resources allowed.
                          More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                        type: object
                      requests:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                          x-kubernetes-int-or-string: true
                        description: |-
                          Requests describes the minimum amount of compute resources required.
                          If Requests is omitted for a container, it defaults to Limits if that is explicitly specified,
                          otherwise to an implementation-defined value. Requests cannot exceed Limits.
                          More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                        type: object
                    type: object
                type: object
              nodeSelector:
                additionalProperties:
                  type: string
                description: NodeSelector picks the nodes. It needs a label, because
                  an empty one would pick them all.
                minProperties: 1
                type: object
              ovs:
                description: OVS tunes ovs-vswitchd.
                properties:
                  datapathType:
                    description: |-
                      DatapathType defaults to system. With netdev, tunnels need encapNetwork and an uplink that holds that address.
                      It is immutable, since a node's bridges and its ovs-vswitchd must change together.
                    enum:
                    - system
                    - netdev
                    type: string
                  resources:
                    description: Resources has no default, since the need depends
                      on the node's traffic.
                    properties:
                      claims:
                        description: |-
                          Claims lists the names of resources, defined in spec.resourceClaims,
                          that are used by this container.

                          This field depends on the
                          DynamicResourceAllocation feature gate.

                          This field is immutable. It can only be set for containers.
                        items:
                          description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                          properties:
                            name:
                              description: |-
                                Name must match the name of one entry in pod.spec.resourceClaims of
                                the Pod where this field is used. It makes that resource available
                                inside a container.
                              type: string
                            request:
                              description: |-
                                Request is the name chosen for a request in the referenced claim.
                                If empty, everything from the claim is made available, otherwise
                                only the result of this request.
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      limits:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                          x-kubernetes-int-or-string: true
                        description: |-
                          Limits describes the maximum amount of compute resources allowed.
                          More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                        type: object
                      requests:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                          x-kubernetes-int-or-string: true
                        description: |-
                          Requests describes the minimum amount of compute resources required.
                          If Requests is omitted for a container, it defaults to Limits if that is explicitly specified,
                          otherwise to an implementation-defined value. Requests cannot exceed Limits.
                          More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                        type: object
                    type: object
                  revalidatorThreads:
                    description: RevalidatorThreads is how many threads expire and
                      revalidate datapath flows. It defaults to 2.
                    format: int32
                    minimum: 1
                    type: integer
                type: object
              remoteProbeIntervalMs:
                default: 60000
                description: |-
                  RemoteProbeIntervalMs is how long the Southbound connection may be silent before ovn-controller probes it.
                  0 turns the probe off.
                format: int32
                minimum: 0
                type: integer
              suspend:
                description: Suspend stops the operator from writing any child. What
                  runs keeps running.
                type: boolean
              targetClusterRef:
                description: |-
                  TargetClusterRef names the registered cluster whose nodes are selected. Without it, that is the management
                  cluster. If the OVNCentral runs elsewhere, both its databases must be externally reachable.
                properties:
                  name:
                    description: Name is the name of the cluster's registration Secret.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - name
                type: object
                x-kubernetes-validations:
                - message: targetClusterRef is immutable (the children already exist
                    on the previously named cluster)
                  rule: self.name == oldSelf.name
              tolerations:
                description: Tolerations let the pods run on tainted nodes.
                items:
                  description: |-
                    The pod this Toleration is attached to tolerates any taint that matches
                    the triple <key,value,effect> using the matching operator <operator>.
                  properties:
                    effect:
                      description: |-
                        Effect indicates the taint effect to match. Empty means match all taint effects.
                        When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                      type: string
                    key:
                      description: |-
                        Key is the taint key that the toleration applies to. Empty means match all taint keys.
                        If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                      type: string
                    operator:
                      description: |-
                        Operator represents a key's relationship to the value.
                        Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                        Exists is equivalent to wildcard for value, so that a pod can
                        tolerate all taints of a particular category.
                        Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                      type: string
                    tolerationSeconds:
                      description: |-
                        TolerationSeconds represents the period of time the toleration (which must be
                        of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                        it is not set, which means tolerate the taint forever (do not evict). Zero and
                        negative values will be treated as 0 (evict immediately) by the system.
                      format: int64
                      type: integer
                    value:
                      description: |-
                        Value is the taint value the toleration matches to.
                        If the operator is Exists, the value should be empty, otherwise just a regular string.
                      type: string
                  type: object
                type: array
              updateStrategy:
                default: {}
                description: UpdateStrategy paces the restarts that bring a changed
                  spec to the nodes.
                properties:
                  maxUnavailable:
                    anyOf:
                    - type: integer
                    - type: string
                    description: |-
                      MaxUnavailable is the number or percentage of nodes that a RollingUpdate takes at once, over both
                      DaemonSets. It defaults to 1.
                    x-kubernetes-int-or-string: true
                  type:
                    default: RollingUpdate
                    description: Type OnDelete leaves each pod as it is until somebody
                      deletes it.
                    enum:
                    - RollingUpdate
                    - OnDelete
                    type: string
                type: object
              uplinks:
                description: Uplinks attach node interfaces to bridges, which take
                  over their addresses and routes.
                items:
                  description: OVNUplink attaches one node interface to one bridge.
                  properties:
                    bridge:
                      description: Bridge is created where it is missing.
                      pattern: ^[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,14}$
                      type: string
                    interface:
                      description: Interface must exist on every selected node, and
                        must not hold the node IP.
                      pattern: ^[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,14}$
                      type: string
                  required:
                  - bridge
                  - interface
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-map-keys:
                - interface
                x-kubernetes-list-type: map
              verticalAutoscaling:
                description: VerticalAutoscaling gives each of the two DaemonSets
                  a VerticalPodAutoscaler of the same name.
                properties:
                  maxAllowed:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    description: MaxAllowed is the highest request that is recommended
                      for a container.
                    maxProperties: 8
                    type: object
                    x-kubernetes-validations:
                    - message: maxAllowed may only name cpu and memory
                      rule: self.all(k, k == 'cpu' || k == 'memory')
                  minAllowed:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    description: MinAllowed is the lowest request that is recommended
                      for a container.
                    maxProperties: 8
                    type: object
                    x-kubernetes-validations:
                    - message: minAllowed may only name cpu and memory
                      rule: self.all(k, k == 'cpu' || k == 'memory')
                  minReplicas:
                    description: MinReplicas is how many replicas must be alive before
                      one is evicted for resizing.
                    format: int32
                    minimum: 1
                    type: integer
                  updateMode:
                    description: UpdateMode says when recommendations reach the pods.
                    enum:
                    - "Off"
                    - Initial
                    - Recreate
                    - InPlaceOrRecreate
                    - Auto
                    type: string
                required:
                - updateMode
                type: object
            required:
            - centralRef
            - nodeSelector
            type: object
            x-kubernetes-validations:
            - message: targetClusterRef is immutable (adding or removing it after
                creation is not permitted)
              rule: has(self.targetClusterRef) == has(oldSelf.targetClusterRef)
            - message: ovs.datapathType is immutable (move the nodes to another OVNChassis
                instead)
              rule: (has(self.ovs) && has(self.ovs.datapathType) && self.ovs.datapathType
                == 'netdev') == (has(oldSelf.ovs) && has(oldSelf.ovs.datapathType)
                && oldSelf.ovs.datapathType == 'netdev')
          status:
            description: OVNChassisStatus is what the nodes run.
            properties:
              clientSecretName:
                description: ClientSecretName names the Secret that the pods mount,
                  on the cluster where they run.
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
              desiredNumberScheduled:
                description: DesiredNumberScheduled counts the nodes that should run
                  ovn-controller.
                format: int32
                type: integer
              installedImage:
                description: InstalledImage is the last image that both pods of every
                  node have been ready on.
                type: string
              installedVersion:
                description: InstalledVersion is the OVN version of that image, once
                  an ovn-controller has told it.
                type: string
              lastHandledReconcileAt:
                description: LastHandledReconcileAt repeats the switchyard.io/reconcile-now
                  annotation once that request has been handled.
                type: string
              nodes:
                description: Nodes records each node's registration.
                items:
                  description: OVNChassisNodeStatus is one node's registration.
                  properties:
                    configHash:
                      description: ConfigHash is eight hex digits that stand for the
                        values which the node last applied.
                      type: string
                    configPending:
                      description: ConfigPending says that the node's values have
                        changed, and that no apply Job has confirmed them yet.
                      type: boolean
                    failedJobUID:
                      description: FailedJobUID is the failed Job that an event has
                        been sent for.
                      type: string
                    gateway:
                      description: Gateway says that the node has been made a gateway,
                        and has not been evacuated since.
                      type: boolean
                    gatewayEvacuated:
                      description: |-
                        GatewayEvacuated says that the node's gateway ports have moved to other nodes. It is cleared when the node
                        becomes a gateway again.
                      type: boolean
                    leaving:
                      description: Leaving marks a node that is no longer selected,
                        and whose Chassis row the operator has not deleted.
                      type: boolean
                    name:
                      description: Name is the node's name.
                      type: string
                    released:
                      description: |-
                        Released marks a leaving node whose pods are gone, and that another OVNChassis of the same central may take
                        over with its Chassis row.
                      type: boolean
                    systemID:
                      description: SystemID is the name of the node's Chassis row,
                        a UUID.
                      type: string
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              numberReady:
                description: NumberReady counts the nodes that are connected to the
                  Southbound database and registered in it.
                format: int32
                type: integer
              observedGeneration:
                description: ObservedGeneration is the generation of the spec that
                  the operator last acted on.
                format: int64
                type: integer
              rollout:
                description: Rollout is absent while every node runs the present spec.
                properties:
                  outdatedNodes:
                    description: OutdatedNodes counts the nodes that have a pod of
                      an earlier spec.
                    format: int32
                    type: integer
                  restarting:
                    description: Restarting lists a node from before its first pod
                      is deleted until both its pods are new and ready.
                    items:
                      description: RestartingNode is a node that a rollout has taken.
                      properties:
                        name:
                          description: Name is the node's name.
                          type: string
                        since:
                          description: Since is when the rollout began to wait for
                            it. It is absent while the rollout waits for the central.
                          format: date-time
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  skippedNodes:
                    description: SkippedNodes counts those of them that are left alone
                      while they are down or tainted.
                    format: int32
                    type: integer
                required:
                - outdatedNodes
                type: object
              versionPinned:
                description: |-
                  VersionPinned says that the nodes' values include ovn-match-northd-version, as an upgrade of the central asks.
                  A node has it unless it is configPending.
                type: boolean
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
