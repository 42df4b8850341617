# One Redis on a volume. Play pauses while it restarts, and nothing confirmed is lost.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: lightsout-redis
spec:
  serviceName: lightsout-redis
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: lightsout-redis }
  template:
    metadata:
      labels: { app.kubernetes.io/name: lightsout-redis }
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        fsGroup: 999
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: redis
          image: redis:7
          args: [redis-server, /etc/redis/redis.conf]
          ports:
            - { name: redis, containerPort: 6379 }
          readinessProbe:
            exec:
              command: [sh, -c, redis-cli ping | grep -q PONG]
            periodSeconds: 2
          resources:
            requests: { cpu: 250m, memory: 1Gi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: config, mountPath: /etc/redis }
      volumes:
        - name: config
          configMap: { name: lightsout-redis }
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 5Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: lightsout-redis
spec:
  selector: { app.kubernetes.io/name: lightsout-redis }
  ports:
    - { name: redis, port: 6379, targetPort: redis }
---
# This Redis has no password, so the cluster's network plug-in must enforce policies.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: lightsout-redis
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: lightsout-redis }
  ingress:
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: lightsout }
      ports:
        - port: redis
