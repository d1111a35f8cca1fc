// How good a model is: its figures and its confusion matrix.
import type { QualityReport, QualityReport_Classification } from "@proto/learning_pb";
import { number, percent } from "@/ui/format";
import { Figures } from "@/ui/layout";

const MOST_CLASSES = 40;

function ConfusionMatrix({ classes, confusion }: QualityReport_Classification) {
  if (classes.length > MOST_CLASSES)
    return <p class="muted">{classes.length} classes are too many for a matrix.</p>;
  const counts = new Map(
    confusion.map((cell) => [`${cell.actual}\n${cell.predicted}`, Number(cell.rows)]),
  );
  return (
    <div class="scroll">
      <table class="matrix" aria-label="Confusion matrix">
        <thead>
          <tr>
            <th>Is ↓ taken for →</th>
            {classes.map(({ name }) => (
              <th key={name}>{name}</th>
            ))}
            <th>Recall</th>
            <th>Precision</th>
          </tr>
        </thead>
        <tbody>
          {classes.map((actual) => (
            <tr key={actual.name}>
              <th scope="row">{actual.name}</th>
              {classes.map(({ name }) => {
                const count = counts.get(`${actual.name}\n${name}`) ?? 0;
                const share = `${count && 10 + (35 * count) / Number(actual.rows)}%`;
                return (
                  <td
                    key={name}
                    class={name === actual.name ? "right" : "wrong"}
                    style={{ "--share": share }}
                  >
                    {count || "·"}
                  </td>
                );
              })}
              <td>{percent(actual.recall)}</td>
              <td>{percent(actual.precision)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function QualityView({ report: { figures, measuredOn, rows } }: { report: QualityReport }) {
  const measured = { [measuredOn]: number(rows) };
  if (figures.case === "regression") {
    const { rmse, mae, rSquared } = figures.value;
    return (
      <Figures
        figures={{
          RMSE: number(rmse),
          "Mean error": number(mae),
          "R²": number(rSquared),
          ...measured,
        }}
      />
    );
  }
  if (figures.case !== "classification") return null;
  const { accuracy, kappa, logLoss } = figures.value;
  return (
    <>
      <Figures
        figures={{
          Accuracy: percent(accuracy),
          Kappa: kappa.toFixed(2),
          "Log loss": logLoss.toFixed(2),
          ...measured,
        }}
      />
      <ConfusionMatrix {...figures.value} />
    </>
  );
}
