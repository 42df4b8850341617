apiVersion: apps/v1
kind: Deployment
metadata:
  name: lightsout
spec:
  replicas: 2
  # A node of a new format is not ready until the older nodes have gone, so a rolling update would wait for ever.
  strategy: { type: Recreate }
  selector:
    matchLabels: { app.kubernetes.io/name: lightsout }
  template:
    metadata:
      labels: { app.kubernetes.io/name: lightsout }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      # The pause before stopping, the drain, and the 10 s that a shutdown may take after it.
      terminationGracePeriodSeconds: 30
      automountServiceAccountToken: false
      # Service links would add variables whose names start like the game's settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: lightsout }
      containers:
        - name: lightsout
          image: lightsout
          ports:
            - { name: http, containerPort: 8080 }
            - { name: metrics, containerPort: 9090 }
          envFrom:
            - secretRef: { name: lightsout }
          env:
            - { name: LIGHTSOUT_METRICS_ADDR, value: ":9090" }
            - { name: LIGHTSOUT_DRAIN, value: 10s }
            # Narrow this to the addresses of the ingress controller's pods.
            - { name: LIGHTSOUT_TRUSTED_PROXIES, value: 10.0.0.0/8 }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            failureThreshold: 2
          # Restarting a node would not bring Redis back, so this asks only whether the process answers.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Lets the ingress learn that the pod is going before its players reconnect. Needs Kubernetes 1.30.
            preStop:
              sleep: { seconds: 3 }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: lightsout
spec:
  selector: { app.kubernetes.io/name: lightsout }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: lightsout
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: lightsout }
