using UnityEngine;

namespace Wingbeat
{
    /// <summary>The scene's one wind, which blows along this object's forward axis.</summary>
    public sealed class WingbeatWind : MonoBehaviour
    {
        [Tooltip("0 is calm and 1 a storm.")]
        public float strength = 0.6f;
        [Tooltip("The share of the strength that is lost between gusts.")]
        public float gustiness = 0.6f;
        [Tooltip("Metres from one gust to the next.")]
        public float gustSize = 10;
        [Tooltip("In metres a second.")]
        public float gustSpeed = 5;

        static readonly int WindId = Shader.PropertyToID("_WingbeatWind");
        static readonly int GustsId = Shader.PropertyToID("_WingbeatGusts");
        static readonly int WindBeforeId = Shader.PropertyToID("_WingbeatWindBefore");
        static readonly int GustsBeforeId = Shader.PropertyToID("_WingbeatGustsBefore");

        Vector4 wind, gusts;

        void LateUpdate()
        {
            // Motion vectors take the last frame's wind.
            Shader.SetGlobalVector(WindBeforeId, wind);
            Shader.SetGlobalVector(GustsBeforeId, gusts);
            Vector3 direction = transform.forward;
            wind = new Vector4(direction.x, direction.y, direction.z, strength);
            gusts = new Vector4(gustiness, gustSize, gustSpeed, 0);
            Shader.SetGlobalVector(WindId, wind);
            Shader.SetGlobalVector(GustsId, gusts);
        }

        void OnDisable()
        {
            wind = new Vector4();
            Shader.SetGlobalVector(WindId, wind);
            Shader.SetGlobalVector(WindBeforeId, wind);
        }
    }
}
